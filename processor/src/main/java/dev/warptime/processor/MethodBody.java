package dev.warptime.processor;

import java.util.Set;

/**
 * What a method's code does with its own object. It is read from source or from a class file.
 *
 * @param readsOwnClass whether it calls {@code getClass()} on {@code this}
 * @param readsArgumentsClass whether it calls {@code getClass()} on its first parameter. Beside an
 *     {@code instanceof} of another type that is only a short cut, as in {@code ArrayList}, and
 *     does not count.
 * @param ownCalls the names of the methods of its own class that it calls
 * @param superCalls the names of the methods that it calls through {@code super}
 */
record MethodBody(
    boolean readsOwnClass,
    boolean readsArgumentsClass,
    Set<String> ownCalls,
    Set<String> superCalls) {}
