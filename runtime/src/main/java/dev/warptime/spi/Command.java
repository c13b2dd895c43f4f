package dev.warptime.spi;

/**
 * What was asked of a device.
 *
 * @param name its row, such as {@code kernel:push} or {@code read}
 * @param bytes how much it moves, or 0 if it is no transfer
 */
public record Command(String name, long bytes) {}
