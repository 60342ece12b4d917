package dev.roundtrip.cli;

import static java.util.Objects.requireNonNull;

import dev.roundtrip.runtime.http.Fields;
import dev.roundtrip.runtime.http.Problem;
import dev.roundtrip.tables.Row;

/** Ids in a file, held to the services' own rule so that a bad one is found before any is sent. */
public final class Ids {
  private Ids() {}

  public static String checked(Row row, String name, String id) {
    try {
      return Fields.checkId(name, id);
    } catch (Problem problem) {
      throw row.invalid(requireNonNull(problem.getMessage()).replaceFirst("\\.$", ""));
    }
  }
}
