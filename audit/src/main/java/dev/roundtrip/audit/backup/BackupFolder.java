package dev.roundtrip.audit.backup;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;
import static java.util.stream.Collectors.toSet;

import dev.roundtrip.audit.log.Archive;
import dev.roundtrip.audit.log.Manifest;
import dev.roundtrip.audit.log.ScanProgress;
import dev.roundtrip.base.BadInputException;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The folder of a backup, while one process adds to it. No file that the manifest lists is ever
 * changed, and none is removed until a new manifest has replaced it, so the folder holds a whole
 * backup at every moment after its first.
 */
final class BackupFolder implements AutoCloseable {
  /** It also tells a first backup that was interrupted from a folder of somebody's own files. */
  private static final String LOCK = "backup.lock";

  private static final Pattern PIECE = Pattern.compile(".+\\.p[0-9]+\\.o[0-9]+\\.b[0-9]+\\.avro");

  private final Path path;
  private final FileChannel lock;
  private @Nullable Manifest manifest;

  private BackupFolder(Path path, FileChannel lock, @Nullable Manifest manifest) {
    this.path = path;
    this.lock = lock;
    this.manifest = manifest;
  }

  /** Ends the name of a piece's files, which no earlier backup can have used. */
  static String suffix(int partition, long start, int backup) {
    return ".p" + partition + ".o" + start + ".b" + backup;
  }

  /** The folder must be new, or empty, or hold a sound backup. */
  static BackupFolder claim(Path path, ScanProgress progress) throws IOException {
    Files.createDirectories(path);
    // A copy of a backup may have come without the lock's file.
    if (!Files.exists(path.resolve(LOCK))
        && !filesIn(path).isEmpty()
        && earlier(path, progress) == null) {
      throw holdsOtherFiles(path);
    }
    Files.setPosixFilePermissions(path, PosixFilePermissions.fromString("rwx------"));
    FileChannel lock = FileChannel.open(path.resolve(LOCK), CREATE, WRITE);
    try {
      if (!tryLock(lock)) {
        throw new BadInputException(
            "Another backup is being written to %s. Nothing was written.".formatted(path));
      }
      BackupFolder folder = new BackupFolder(path, lock, earlier(path, progress));
      folder.tidy();
      return folder;
    } catch (IOException | RuntimeException e) {
      lock.close();
      throw e;
    }
  }

  private static boolean tryLock(FileChannel lock) throws IOException {
    try {
      return lock.tryLock() != null;
    } catch (OverlappingFileLockException heldInThisProcess) {
      return false;
    }
  }

  private static @Nullable Manifest earlier(Path path, ScanProgress progress) {
    if (!Files.exists(path.resolve(Manifest.DIGEST_NAME))
        && !Files.exists(path.resolve(Manifest.NAME))) {
      return null;
    }
    Archive archive = Archive.open(path, null, progress);
    if (!archive.alterations().isEmpty()) {
      throw new BadInputException(
          "The backup in %s is damaged. Back up into a new folder. Nothing was written.\n%s"
              .formatted(path, String.join("\n", archive.alterations())));
    }
    if (archive.manifest().backup() == null) {
      throw holdsOtherFiles(path);
    }
    return archive.manifest();
  }

  private static BadInputException holdsOtherFiles(Path path) {
    return new BadInputException(
        path + " is not empty, and holds no backup. Name a new folder. Nothing was written.");
  }

  private static List<Path> filesIn(Path path) throws IOException {
    try (Stream<Path> files = Files.list(path)) {
      return files.toList();
    }
  }

  /** That of the last backup that was finished here. */
  Optional<Manifest> manifest() {
    return Optional.ofNullable(manifest);
  }

  /** Makes this the folder's backup, and returns its digest. */
  String commit(Manifest next) throws IOException {
    try {
      String digest = next.writeTo(path);
      manifest = next;
      return digest;
    } catch (IOException e) {
      // Either manifest may hold now, so the files of both stay for the next backup to sort out.
      lock.close();
      throw e;
    }
  }

  /** Removes the pieces that the manifest does not list, and makes our other files private. */
  private void tidy() throws IOException {
    Set<String> listed =
        manifest().stream()
            .flatMap(each -> each.files().stream())
            .map(Manifest.Part::name)
            .collect(toSet());
    for (Path file : filesIn(path)) {
      String name = file.getFileName().toString();
      if (listed.contains(name)
          || List.of(LOCK, Manifest.NAME, Manifest.DIGEST_NAME).contains(name)) {
        Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rw-------"));
      } else if (PIECE.matcher(name).matches()) {
        Files.delete(file);
      }
    }
  }

  @Override
  public void close() throws IOException {
    try (lock) {
      if (lock.isOpen()) {
        tidy();
      }
    }
  }
}
