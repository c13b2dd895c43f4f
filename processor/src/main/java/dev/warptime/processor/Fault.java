package dev.warptime.processor;

import com.google.common.base.CaseFormat;

/** The kinds of compile error and note. Each has a stable tag, by which docs/errors.md lists it. */
enum Fault {
  FINAL_TYPE,
  SEALED_TYPE,
  RECORD,
  ENUM,
  ANNOTATION_TYPE,
  LOCAL_TYPE,
  HIDDEN_TYPE,
  NO_CONSTRUCTOR,
  PRIVATE_METHOD,
  FINAL_METHOD,
  SUSPEND_FUNCTION,
  PROVIDER_METHOD,
  GET_CLASS_EQUALS,
  TEST_CLASS,
  CONFIGURATION_CLASS,
  SERIALIZATION_HOOK,
  TWO_ANNOTATIONS,
  INTERFACES_DISAGREE,
  BAD_SAMPLE,
  BAD_COST_SLOT,
  BAD_EXTERNAL,
  BAD_OPTION,
  NAME_TAKEN,
  STALE_WRAPPER,
  NO_RUNTIME,
  UNRESOLVED,
  INTERNAL,
  UNTIMED_INSTANCE,
  UNTIMED_CALL,
  UNRECORDED_CALL,
  SCANNED_TYPE;

  /** Returns the message as the compiler shows it, such as {@code [WarptimeFinalType] ...}. */
  String tagged(String message) {
    return "[" + tag() + "] " + message;
  }

  String tag() {
    return "Warptime" + CaseFormat.UPPER_UNDERSCORE.to(CaseFormat.UPPER_CAMEL, name());
  }
}
