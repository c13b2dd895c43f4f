package dev.warptime;

import dev.warptime.internal.totals.PairKey;
import dev.warptime.internal.totals.Recording;
import dev.warptime.internal.totals.Site;
import dev.warptime.internal.totals.Tally;
import dev.warptime.internal.totals.TimerName;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One thread's open calls and its place in the call tree. Only that thread may call a method,
 * except where one says otherwise.
 *
 * <p>{@link TimedThread} extends this class instead of holding one, to save the hot path a load.
 */
abstract class FrameStack {
  static final int MAX_FRAMES = 1 << 19;
  static final int ROOT_ID = 0;

  final Recording recording;

  private final FrameIndex links = new FrameIndex();

  /** By id. Volatile so that a snapshot sees every element that the count covers. */
  private volatile Frame[] frames = new Frame[4];

  private volatile int frameCount;

  /** The id of the innermost open call. */
  private int top = ROOT_ID;

  /** The id of the innermost open call that is not recursive. New callees hang from its site. */
  private int place = ROOT_ID;

  FrameStack(Recording recording) {
    this.recording = recording;
  }

  abstract Frame newFrame(int id, Tally tally, @Nullable Frame outermost);

  final void addRoot() {
    add(new Tally(recording.sites.root), null);
  }

  /** Returns the outermost Frame for a timer called from here, if that has happened before. */
  final @Nullable Frame known(int nameId) {
    return links.get(PairKey.of(place, nameId));
  }

  /** Returns the Frame for a timer called from here, or null if there is no room for one. */
  final @Nullable Frame vacant(TimerName name) {
    Frame outermost = known(name.id());
    if (outermost == null) {
      outermost = link(name);
    }
    if (outermost == null || !outermost.open) {
      return outermost;
    }
    Frame innermost = frames[outermost.innermostId];
    if (innermost.deeper == null && hasRoom()) {
      Frame deeper = add(outermost.tally, outermost);
      deeper.shallowerId = innermost.id;
      innermost.deeper = deeper;
    }
    return innermost.deeper;
  }

  private @Nullable Frame link(TimerName name) {
    Frame frame = at(recording.sites.callee(site(), name));
    if (frame != null) {
      links.put(PairKey.of(place, name.id()), frame);
    }
    return frame;
  }

  /** Makes new callees hang from a site, and returns the place to go back to. */
  final int moveTo(Site site) {
    int before = place;
    Frame frame = site.caller == null ? frames[ROOT_ID] : at(site);
    place = frame == null ? place : frame.id;
    return before;
  }

  final void moveBack(int before) {
    place = before;
  }

  private @Nullable Frame at(Site site) {
    // Name 0 is the root's, which nothing calls: keys with it find this thread's Frame by site.
    long siteKey = PairKey.of(site.index, 0);
    Frame frame = links.get(siteKey);
    if (frame == null) {
      if (!hasRoom()) {
        return null;
      }
      frame = add(new Tally(site), null);
      links.put(siteKey, frame);
    }
    return frame;
  }

  private boolean hasRoom() {
    if (frameCount == MAX_FRAMES) {
      recording.notes.add(
          "A call was not recorded, because its thread reached the limit of "
              + MAX_FRAMES
              + " paths and open calls. Look for a start() with no stop().");
    }
    return frameCount < MAX_FRAMES;
  }

  private Frame add(Tally tally, @Nullable Frame outermost) {
    int id = frameCount;
    if (id == frames.length) {
      frames = Arrays.copyOf(frames, 2 * id);
    }
    Frame frame = newFrame(id, tally, outermost);
    frames[id] = frame;
    frameCount = id + 1;
    return frame;
  }

  final void pushOutermost(Frame frame) {
    frame.callerId = top;
    frame.callerPlace = place;
    frame.open = true;
    top = frame.id;
    place = frame.id;
  }

  final void push(Frame frame) {
    pushOutermost(frame);
    frame.outermost.innermostId = frame.id;
    frame.outermost.leaveFastExit();
    place = placeOf(frame);
  }

  final void popOutermost(Frame frame) {
    frame.open = false;
    frame.exitsFast = false;
    top = frame.callerId;
    place = frame.callerPlace;
  }

  final void pop(Frame frame) {
    popOutermost(frame);
    frame.skipped = false;
    if (frame != frame.outermost) {
      frame.outermost.innermostId = frame.shallowerId;
      frames[frame.shallowerId].claimedNanos += frame.claimedNanos;
    }
    frame.claimedNanos = 0;
  }

  /** Returns whether a call, when last made, came from the present place in the tree. */
  final boolean isCalledFromHere(Frame frame) {
    return frame.callerPlace == place;
  }

  final boolean isInnermost(Frame frame) {
    return top == frame.id;
  }

  /** Returns the innermost open call, or the root. */
  final Frame innermost() {
    return frames[top];
  }

  final Frame callerOf(Frame frame) {
    return frames[frame.callerId];
  }

  /** Returns the site from which new callees hang. */
  final Site site() {
    return frames[place].tally.site;
  }

  /** Returns the site from which an open call's callees hang. */
  final Site siteInside(Frame frame) {
    return frames[placeOf(frame)].tally.site;
  }

  private static int placeOf(Frame frame) {
    return frame == frame.outermost ? frame.id : frame.callerPlace;
  }

  /**
   * Returns this thread's one Frame for each site that it has visited. Any thread may call this.
   */
  final List<Frame> outermostFrames() {
    int count = frameCount;
    Frame[] all = frames;
    List<Frame> outermost = new ArrayList<>(count);
    for (int id = ROOT_ID + 1; id < count; id++) {
      if (all[id] == all[id].outermost) {
        outermost.add(all[id]);
      }
    }
    return outermost;
  }
}
