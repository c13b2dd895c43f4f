package dev.warptime.processor;

/** Something that a wrapper needs does not exist yet. Another processor may still generate it. */
final class UnresolvedException extends RuntimeException {
  private static final long serialVersionUID = 1;

  UnresolvedException(String what) {
    super(what, null, /* enableSuppression= */ false, /* writableStackTrace= */ false);
  }
}
