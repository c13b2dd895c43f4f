package dev.warptime;

import dev.warptime.profile.Note;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** Gives each timer's or region's name its one basic handle. Names outlive a reset. */
final class Names {
  static final int MAX_NAMES = 65_536;

  static final Names TIMERS = new Names("timer", 1);
  static final Names REGIONS = new Names("region", 2 + MAX_NAMES);

  private final String kind;
  private final int firstId;
  private final Map<String, NamedTimer> handles = new ConcurrentHashMap<>();
  private long refusals;

  private Names(String kind, int firstId) {
    this.kind = kind;
    this.firstId = firstId;
  }

  NamedTimer handle(String name) {
    NamedTimer handle = handles.get(name);
    return handle != null ? handle : register(name);
  }

  private synchronized NamedTimer register(String name) {
    if (handles.size() >= MAX_NAMES && !handles.containsKey(name)) {
      refusals++;
      name = overflowName();
    }
    NamedTimer handle = handles.get(name);
    if (handle == null) {
      handle =
          new NamedTimer(
              new TimerName(
                  name,
                  firstId + handles.size(),
                  this == REGIONS,
                  this == REGIONS || Recorder.SETTINGS.filter().keeps(name)));
      handles.put(name, handle);
    }
    return handle;
  }

  /** Keeps a handle from holding on to a dead thread's recorder. */
  void forgetLikelyCall(Call call) {
    NamedTimer handle = handles.get(call.name().text());
    if (handle != null && handle.likelyCall == call) {
      handle.setLikelyCall(null);
    }
  }

  /** Keeps the handles from holding on to an old recording. */
  void forgetLikelyCalls() {
    for (NamedTimer handle : handles.values()) {
      handle.setLikelyCall(null);
    }
  }

  synchronized List<Note> notes() {
    if (refusals == 0) {
      return List.of();
    }
    String text =
        String.format(
            "A new %s name came after the limit of %s, so its calls are in \"%s\". Do not build"
                + " names from data.",
            kind, MAX_NAMES, overflowName());
    return List.of(new Note(text, refusals));
  }

  private String overflowName() {
    return "(other " + kind + "s)";
  }
}
