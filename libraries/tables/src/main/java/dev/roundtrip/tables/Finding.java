package dev.roundtrip.tables;

/**
 * A remark, and where in a file it applies.
 *
 * @param sheet empty unless several are read
 * @param line from 1, or {@link #WHOLE_FILE}
 * @param subject the column or field that it is about, or empty
 */
record Finding(String sheet, long line, String subject, Remark remark) {
  static final long WHOLE_FILE = 0;
}
