package dev.roundtrip.base;

import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;

/** The kinds of file that a shipping label comes as. */
public enum LabelFormat {
  PDF("application/pdf"),
  PNG("image/png"),
  /** The language of thermal printers. */
  ZPL("application/zpl");

  private final String mediaType;

  LabelFormat(String mediaType) {
    this.mediaType = mediaType;
  }

  /** In any letter case. */
  public static Optional<LabelFormat> named(String name) {
    return Stream.of(values()).filter(format -> format.name().equalsIgnoreCase(name)).findAny();
  }

  public String mediaType() {
    return mediaType;
  }

  public String extension() {
    return name().toLowerCase(Locale.ROOT);
  }
}
