package dev.roundtrip.api.questions;

import dev.roundtrip.api.Doc;
import dev.roundtrip.api.Id;
import dev.roundtrip.api.Operation;
import dev.roundtrip.api.Parameter;
import dev.roundtrip.api.Text;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The qa service's operations on questions and their cost. Money is in major units. */
public final class QuestionApi {
  public static final int MAX_QUESTION_LENGTH = 2000;
  public static final Parameter FROM = Parameter.text("from", "A month, a day or a time").orEmpty();
  public static final Parameter TO =
      Parameter.text("to", "A month or a day counts whole").orEmpty();
  public static final Parameter ZONE =
      Parameter.text("zone", "The shop's time zone unless given").orEmpty();
  public static final Parameter CURRENCY =
      Parameter.text("currency", "The shop's unless given").orEmpty();
  public static final Parameter BY =
      Parameter.choice(
          "by", "What the rows are", List.of("hour", "day", "model", "product", "question"));
  public static final Parameter ROWS =
      Parameter.count("limit", "The most products or questions to list", 100, 10_000).orEmpty();
  public static final Parameter LANGUAGE =
      Parameter.choice("language", "Of the headings", List.of("en", "ja"));
  public static final Parameter ENCODING =
      Parameter.text("encoding", "UTF-8 unless given").orEmpty();
  public static final Parameter DATES =
      Parameter.text("dates", "The order of day, month and year").orEmpty();
  public static final Parameter SHEET =
      Parameter.text("sheet", "Which sheet of a workbook to read. All that fit unless given")
          .orEmpty();
  public static final Parameter COLUMN =
      Parameter.text("column", "Which column holds a field, as in time=When,question=Text")
          .orEmpty();
  public static final Parameter IGNORE_COLUMN =
      Parameter.text("ignore-column", "Headers to take no notice of, with commas between")
          .orEmpty();
  public static final Parameter READER_LANGUAGE =
      Parameter.choice(
          "language",
          "Words faults and notes for a person at the console's form",
          List.of("en", "ja"));

  public static final Operation<NewQuestion, AnswerView> ASK =
      Operation.post(
          "askQuestion",
          "/questions",
          "Ask about a product. With Accept: text/event-stream, the answer is streamed",
          NewQuestion.class,
          AnswerView.class);

  public static final Operation<NewCall, CallPermit> PERMIT =
      Operation.post(
          "permitCall",
          "/questions/permits",
          "Count a new question against a visitor's limit. Instances ask this of each other",
          NewCall.class,
          CallPermit.class);
  public static final Operation<AnswersToClear, Cleared> CLEAR =
      Operation.post(
          "clearAnswers",
          "/questions/clear",
          "Forget one answer, or all of a product's",
          AnswersToClear.class,
          Cleared.class);
  public static final Operation<Void, QuestionSettings> SETTINGS =
      Operation.get(
          "readQuestionSettings",
          "/questions/settings",
          "Read prices, rates, the budget and the instructions",
          QuestionSettings.class);
  public static final Operation<SettingsChange, QuestionSettings> CHANGE_SETTINGS =
      Operation.post(
              "changeQuestionSettings",
              "/questions/settings",
              "Change the settings given, and keep the others",
              SettingsChange.class,
              QuestionSettings.class)
          .that(Operation.Trait.CHECKS_VERSION);
  public static final Operation<Void, Allowance> BUDGET =
      Operation.get(
          "readBudget",
          "/questions/budget",
          "Today's budget, and how much of it is spent",
          Allowance.class);
  public static final Operation<Void, UsageReport> USAGE =
      Operation.get(
              "readUsage",
              "/questions/usage",
              "Count questions by how they were answered, with their cost",
              UsageReport.class)
          .taking(FROM, TO, ZONE, CURRENCY, BY, ROWS);
  public static final Operation<Void, byte[]> USAGE_CSV =
      Operation.get(
              "downloadUsage", "/questions/usage.csv", "The usage, for a spreadsheet", byte[].class)
          .taking(FROM, TO, ZONE, CURRENCY, BY, ROWS, LANGUAGE)
          .answeringAs("text/csv");
  public static final Operation<byte[], Analysis> ANALYZE =
      Operation.post(
              "analyzeLog",
              "/questions/analysis",
              "What an old log of questions would have saved",
              byte[].class,
              Analysis.class)
          .taking(ZONE, ENCODING, DATES, SHEET, COLUMN, IGNORE_COLUMN, READER_LANGUAGE);

  /** A shopper's question. */
  public record NewQuestion(
      @Id String productId,
      @Text(max = MAX_QUESTION_LENGTH) String question,
      @Id @Doc("Who asks, such as a session's id. Their new questions are limited")
          @Nullable String visitor) {
    public NewQuestion(String productId, String question) {
      this(productId, question, null);
    }
  }

  /** A call that a visitor's question needs. */
  public record NewCall(@Id String visitor) {}

  /** Whether the call may be made. */
  public record CallPermit(
      @Doc("0 if it may, or else how long the visitor must wait") long waitSeconds) {}

  /** What the shopper is told. */
  public record AnswerView(
      String answer,
      AnswerSource source,
      @Doc("Present if the model was cut short") @Nullable Boolean truncated) {}

  /** Where an answer came from, as the routes say it. */
  public enum AnswerSource {
    MODEL,
    SHARED,
    CACHE,
    FALLBACK
  }

  /** One answer, or without a question all of a product's. */
  public record AnswersToClear(
      @Id String productId,
      @Text(max = MAX_QUESTION_LENGTH, keepsEmpty = true) @Nullable String question) {}

  /** Says that the answers are forgotten. */
  public record Cleared(boolean cleared) {}

  private QuestionApi() {}
}
