package dev.roundtrip.runtime.step;

import java.util.List;
import java.util.concurrent.CompletionStage;

/** A provider's list of undos that failed late, as a refund can weeks after it was made. */
@FunctionalInterface
public interface FailedUndos {
  /** The orders to look at again, and where to go on from. Naming an order twice does no harm. */
  record Page(List<String> orderIds, String cursor) {}

  /** What has failed since the cursor, which is empty at first and is stored between calls. */
  CompletionStage<Page> since(String cursor);
}
