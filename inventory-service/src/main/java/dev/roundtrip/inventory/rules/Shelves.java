package dev.roundtrip.inventory.rules;

import java.util.Optional;

/** What the rules may read of one warehouse. */
public interface Shelves {
  Optional<Level> level(String sku);

  /** The number that the warehouse's next change will carry. */
  long nextSequence();
}
