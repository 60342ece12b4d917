package dev.roundtrip.base;

import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.SYNC;
import static java.nio.file.StandardOpenOption.TRUNCATE_EXISTING;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** The numbers of the formats in which Roundtrip stores things. See docs/stored.md. */
public final class Formats {
  /** The format of whatever names none. */
  public static final int FIRST = 1;

  /** This release reads every format up to this one. */
  public static final int CURRENT = 2;

  private static final String FILE = "format";

  private Formats() {}

  /** Says that a thing is in a format which only a later release knows. */
  public static String tooNew(String thing, int format) {
    return "%s is in format %d, and this release reads formats up to %d. Nothing has been changed; use a newer release."
        .formatted(thing, format, CURRENT);
  }

  /** Refuses a folder that a later release has marked. */
  public static void requireReadable(Path folder) throws IOException {
    Path file = folder.resolve(FILE);
    String format = Files.exists(file) ? Files.readString(file).strip() : Integer.toString(FIRST);
    if (!format.matches("[1-9][0-9]{0,8}")) {
      throw new BadInputException(
          "%s must hold the number of the folder's format, such as %d. Nothing has been changed."
              .formatted(file, CURRENT));
    }
    if (Integer.parseInt(format) > CURRENT) {
      throw new BadInputException(tooNew(folder.toString(), Integer.parseInt(format)));
    }
  }

  /** Marks a folder as holding this release's format. A kill leaves the old mark or the new. */
  public static void mark(Path folder) {
    try {
      Path draft =
          Files.writeString(
              folder.resolve(FILE + ".new"), CURRENT + "\n", CREATE, TRUNCATE_EXISTING, SYNC);
      Files.move(draft, folder.resolve(FILE), ATOMIC_MOVE);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
