package app;

import dev.warptime.annotation.Timed;
import java.util.List;

@Timed
interface Store<K extends Comparable<K>> {
  List<K> keys();
}
