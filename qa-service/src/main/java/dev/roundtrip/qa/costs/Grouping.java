package dev.roundtrip.qa.costs;

import java.time.OffsetDateTime;

/** What a report's rows are. */
public enum Grouping {
  HOUR,
  DAY,
  MODEL,
  PRODUCT,
  QUESTION;

  public String heading(String zone, ReportCsv.Language language) {
    return switch (this) {
      case HOUR -> language.say("Hour", "時間帯") + " (" + zone + ")";
      case DAY -> language.say("Day", "日付") + " (" + zone + ")";
      case MODEL -> language.say("Model", "モデル");
      case PRODUCT -> language.say("Product", "商品ID");
      case QUESTION -> language.say("Question", "質問");
    };
  }

  /** A row's name for people and spreadsheets, which take an hour best without its offset. */
  public String label(String name) {
    return this == HOUR
        ? OffsetDateTime.parse(name).toLocalDateTime().toString().replace('T', ' ')
        : name;
  }
}
