package dev.roundtrip.tables;

import dev.roundtrip.base.BadInputException;
import java.nio.file.Path;
import java.util.List;

/** A file cannot be used as it is. The message gives every fault in {@link Wording#PLAIN}. */
public final class RefusedFileException extends BadInputException {
  private static final long serialVersionUID = 1L;

  private final transient Findings faults;
  private final transient List<Finding> ungathered;

  /** Of the whole file, whose name is the sentence's subject. */
  public RefusedFileException(Path file, Remark why) {
    this(file, Finding.WHOLE_FILE, why);
  }

  RefusedFileException(Path file, long line, Remark why) {
    this(file, new Finding("", line, "", why));
  }

  RefusedFileException(Path file, Finding fault) {
    this(new Findings(file), List.of(fault));
    faults.add(fault);
  }

  RefusedFileException(Findings faults, List<Finding> ungathered) {
    super("");
    this.faults = faults;
    this.ungathered = ungathered;
  }

  /** The fault that this was thrown for, unless its table has it already. */
  List<Finding> ungathered() {
    return ungathered;
  }

  /** The first names the file. */
  public List<String> sentences(Wording wording) {
    return faults.asRefusal(wording);
  }

  public String in(Wording wording) {
    return String.join("\n  ", sentences(wording));
  }

  @Override
  public String getMessage() {
    return in(Wording.PLAIN);
  }
}
