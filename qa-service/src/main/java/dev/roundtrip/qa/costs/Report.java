package dev.roundtrip.qa.costs;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The usage of a period, which has no start or no end where they are null. */
public record Report(
    @Nullable OffsetDateTime from,
    @Nullable OffsetDateTime to,
    String zone,
    @JsonUnwrapped Usage total,
    @Nullable List<Row> rows) {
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

  /**
   * One group's usage.
   *
   * @param name the hour's start, the date, the model, the product's id or the question's wording
   * @param productId of a question
   */
  public record Row(String name, @Nullable String productId, @JsonUnwrapped Usage usage) {}

  /** Which report is wanted. The limit applies to products and questions, the most asked first. */
  public record Query(
      @Nullable Instant from,
      @Nullable Instant to,
      ZoneId zone,
      String currency,
      @Nullable Grouping by,
      int limit) {
    public Query {
      from = from == null ? null : Quarters.startOf(from);
      to = to == null ? null : Quarters.upTo(to);
    }
  }
}
