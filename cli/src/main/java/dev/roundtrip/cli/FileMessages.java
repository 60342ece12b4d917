package dev.roundtrip.cli;

import dev.roundtrip.base.BadInputException;
import dev.roundtrip.tables.Findings;
import dev.roundtrip.tables.Phrase;
import dev.roundtrip.tables.RefusedFileException;
import dev.roundtrip.tables.Wording;
import dev.roundtrip.tables.Wording.Controls;
import dev.roundtrip.tables.Wording.Language;
import java.io.PrintWriter;
import java.util.function.Supplier;
import picocli.CommandLine.Option;

/** Tells a file's faults, and the notes on it, in the user's language. It is a picocli mixin. */
public final class FileMessages {
  private static final Phrase NOTHING_IMPORTED =
      new Phrase("Nothing was imported.", "何も取り込んでいません。");

  @Option(
      names = "--language",
      paramLabel = "en|ja",
      description = "Of the file's faults, and of the notes on it (en).")
  Language language = Language.EN;

  public Wording wording() {
    return new Wording(language, Controls.OPTIONS, null);
  }

  /** Reads a file that is to be imported. */
  public <T> T beforeImport(Supplier<T> reading) {
    try {
      return reading.get();
    } catch (RefusedFileException e) {
      throw new BadInputException(e.in(wording()) + "\n" + NOTHING_IMPORTED.with().in(wording()));
    }
  }

  public void print(Findings notes, PrintWriter to) {
    notes.sentences(wording()).stream().map(Terminal::safe).forEach(to::println);
  }
}
