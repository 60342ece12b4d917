package dev.roundtrip.qa.logs;

import dev.roundtrip.tables.Phrase;

/** What can be said of a log of questions. */
final class LogPhrases {
  static final Phrase NO_CLOCK =
      new Phrase(
          "has dates without a time of day, so it cannot show which questions came together. If another column has the time, give [column time=HEADER]",
          "日付に時刻が含まれていないため、同時に届いた質問が分かりません。時刻が別の列にあれば、[column time=見出し] を指定してください");
  static final Phrase NO_DAY =
      new Phrase(
          "is a time of day with no date. If another column has the date, give [column date=HEADER]",
          "には日付がありません。日付が別の列にあれば、[column date=見出し] を指定してください");
  static final Phrase NO_PRODUCTS =
      new Phrase(
          "names no products, so identical questions count as one wherever they were asked. If a column has them, give [column productId=HEADER]",
          "商品の列がないため、同じ質問はどの商品についてでも1つと数えます。商品の列があれば、[column productId=見出し] を指定してください");
  static final Phrase NO_PRODUCT =
      new Phrase(
          "the product is empty, so the question counts as one about the whole shop",
          "商品が空のため、ショップ全体についての質問として数えます");
  static final Phrase SPELT_TWICE =
      new Phrase(
          "%s counts as another product than %s, as it would in the service",
          "%s は、サービスと同じく %s とは別の商品として数えます");
  static final Phrase NO_SECONDS =
      new Phrase(
          "has times without seconds, so it cannot show how far apart two questions were. Excel drops the seconds when it saves a CSV: use the original log for an exact count",
          "時刻に秒がないため、質問どうしの正確な間隔が分かりません。Excel は CSV の保存時に秒を落とします。正確な回数には元のログを使ってください");

  private LogPhrases() {}
}
