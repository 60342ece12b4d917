package dev.roundtrip.system;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Folders for servers that tests start. */
public final class Folders {
  private Folders() {}

  /** A new folder under target, which outlives the test so that its logs can be read. */
  public static Path next() {
    try {
      return Files.createTempDirectory(Files.createDirectories(Path.of("target", "runs")), "run")
          .toAbsolutePath();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /**
   * The files that hold any of these texts. A running server renames and deletes its files, so a
   * search that loses one begins again: the text may have moved to where it has looked already.
   */
  public static List<Path> filesWith(Path folder, List<String> texts) {
    return Shop.eventually()
        .ignoreExceptionsMatching(
            e -> e instanceof NoSuchFileException || e.getCause() instanceof NoSuchFileException)
        .until(() -> search(folder, texts), found -> true);
  }

  private static List<Path> search(Path folder, List<String> texts) throws IOException {
    List<Path> found = new ArrayList<>();
    try (Stream<Path> files =
        Files.find(folder, Integer.MAX_VALUE, (file, is) -> is.isRegularFile())) {
      for (Path file : files.toList()) {
        // Kafka's indexes hold only numbers, and are large with zeros.
        if (!file.toString().endsWith("index")
            && texts.stream().anyMatch(Files.readString(file, ISO_8859_1)::contains)) {
          found.add(file);
        }
      }
    }
    return found;
  }
}
