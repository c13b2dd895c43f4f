package dev.warptime.processor;

/** The wrapper's source cannot name a type. The message continues "because ...". */
final class HiddenTypeException extends RuntimeException {
  private static final long serialVersionUID = 1;

  HiddenTypeException(String reason) {
    super(reason, null, /* enableSuppression= */ false, /* writableStackTrace= */ false);
  }

  String reason() {
    return String.valueOf(getMessage());
  }
}
