package dev.roundtrip.importer;

import dev.roundtrip.base.Texts;
import dev.roundtrip.tables.Row;

/** Ids in a file, held to the services' own rule so that a bad one is found before any is sent. */
public final class Ids {
  private Ids() {}

  public static String checked(Row row, String name, String id) {
    String flaw = Texts.flawInId(id);
    if (flaw != null) {
      throw row.invalid(name + " " + flaw);
    }
    return id;
  }
}
