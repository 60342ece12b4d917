package dev.roundtrip.importer;

import dev.roundtrip.base.Texts;
import dev.roundtrip.tables.Column;
import dev.roundtrip.tables.Row;

/** Ids in a file, held to the services' own rule so that a bad one is found before any is sent. */
public final class Ids {
  private Ids() {}

  public static String checked(Row row, String name, String id) {
    String flaw = Texts.flawInId(id);
    if (flaw != null) {
      throw row.invalid(ImportPhrases.BAD_ID.with(name, flaw, Texts.MAX_ID_LENGTH));
    }
    return id;
  }

  /** An export may put an apostrophe before an id, so that a spreadsheet keeps it as text. */
  static String of(Row row, Column column, String name, boolean exported) {
    String id = row.id(column);
    return checked(row, name, exported && id.startsWith("'") ? id.substring(1) : id);
  }
}
