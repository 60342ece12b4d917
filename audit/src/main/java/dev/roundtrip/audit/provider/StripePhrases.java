package dev.roundtrip.audit.provider;

import dev.roundtrip.tables.Phrase;

/** What can be wrong with Stripe's export. */
final class StripePhrases {
  static final Phrase NO_PAYMENT_ID =
      new Phrase(
          "is not a payment's id. Export again with the column PaymentIntent ID",
          "は支払いのIDではありません。PaymentIntent ID の列を含めて書き出し直してください");
  static final Phrase LISTED_TWICE =
      new Phrase("%s is on an earlier line too, with other figures", "%s は前の行にもあり、金額が異なります");
  static final Phrase UNKNOWN_STATUS =
      new Phrase(
          "does not say whether money was taken. Use Paid, Refunded or Failed",
          "からは入金の有無が分かりません。Paid、Refunded、Failed のいずれかにしてください");
  static final Phrase NO_CURRENCY_CODE =
      new Phrase("is not an ISO 4217 code", "は ISO 4217 の通貨コードではありません");
  static final Phrase NEGATIVE =
      new Phrase(
          "is negative. Export the payments, not the balance", "は負の数です。残高ではなく支払いの一覧を書き出してください");
  static final Phrase INEXACT = new Phrase("is not an exact amount of %s", "は %s の金額として端数が合いません");

  private StripePhrases() {}
}
