package dev.roundtrip.api;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** One part of a list. The list has ended only when there is no next. */
public interface Page<T> {
  int MAX_ITEMS = 1000;
  String NEXT = "Give it as after. Absent on the last page";

  List<T> items();

  @Nullable String next();
}
