package dev.roundtrip.importer.orders;

import dev.roundtrip.tables.Phrase;

/** What can be said of a file of orders. */
final class OrderPhrases {
  static final Phrase NO_PAYMENT_COLUMN =
      new Phrase(
          "does not say which orders are paid. Add a column named paid, with yes for each paid order, or name the column that says so with [column paid=HEADER] or [column status=HEADER]",
          "どの注文が入金済みか分かりません。paid という列を加えて入金済みの注文に yes と書くか、[column paid=見出し] または [column status=見出し] を指定してください");
  static final Phrase BAD_USUAL_CURRENCY =
      new Phrase(
          "cannot be read with [currency %s], which is not an ISO 4217 code, such as JPY",
          "[currency %s] は ISO 4217 の通貨コード（JPY など）ではありません");
  static final Phrase TOO_MANY_LINES =
      new Phrase("order %s has over %,d lines", "注文 %s の明細が %,d 行を超えています");
  static final Phrase TOO_MANY_UNITS = new Phrase("is over %,d", "は %,d を超えています");
  static final Phrase TOO_LONG = new Phrase("has over %d characters", "は %d 文字を超えています");
  static final Phrase BAD_WEIGHT = new Phrase("is not from 1 to %,d", "は 1 から %,d の範囲にありません");
  static final Phrase NO_COUNTRY =
      new Phrase("is no country. Use a code such as JP", "は国名として読めません。JP のような国コードを使ってください");
  static final Phrase NO_CURRENCY_CODE =
      new Phrase("is not an ISO 4217 code, such as JPY", "は ISO 4217 の通貨コード（JPY など）ではありません");
  static final Phrase NO_CURRENCY =
      new Phrase(
          "order %s has no currency. Give one, such as [currency GBP]",
          "注文 %s に通貨がありません。[currency JPY] のように指定してください");
  static final Phrase WHICH_CURRENCY =
      new Phrase(
          "has a sign, but the row names no currency. Give one, such as [currency USD]",
          "には通貨記号がありますが、通貨の指定がありません。[currency JPY] のように指定してください");
  static final Phrase TWO_VALUES =
      new Phrase(
          "order %s has another %s on line %d, and an order can have only one",
          "注文 %s の %s が %d 行目と異なります。1つの注文に1つだけ指定できます");
  static final Phrase LACKS =
      new Phrase(
          "order %1$s has no %2$s, and only against the sandbox is one made up. Add it, or name its column with [column %2$s=HEADER]",
          "注文 %1$s に %2$s がありません（仮の値を補うのはサンドボックスだけです）。追加するか、[column %2$s=見出し] を指定してください");
  static final Phrase NO_POSTAL_CODE =
      new Phrase(
          "order %s has no postalCode, which an address in %s needs. Add it, or name its column with [column postalCode=HEADER]",
          "注文 %s に郵便番号がありません（%s の住所には必要です）。追加するか、[column postalCode=見出し] を指定してください");
  static final Phrase NO_PRICE =
      new Phrase(
          "there is no unitPrice, and order %s has no total. If a column holds one, give [column unitPrice=HEADER] or [column total=HEADER]",
          "単価がなく、注文 %s には合計もありません。該当する列があれば、[column unitPrice=見出し] または [column total=見出し] を指定してください");
  static final Phrase TOO_PRECISE =
      new Phrase(
          "order %s has a total with more decimals than %s has", "注文 %s の合計は、%s にはない小数の桁を含んでいます");
  static final Phrase TOO_DEAR = new Phrase("order %s comes to over %s", "注文 %s の金額が %s を超えています");
  static final Phrase TOTAL_DISAGREES =
      new Phrase(
          "order %s has a total of %s, but its other figures come to %s. If a column holds the difference, give [column FIELD=HEADER], where FIELD is shipping, tax, fee or discount. To charge the totals as they are, give [ignore-column '%s']",
          "注文 %s の合計は %s ですが、内訳を足すと %s になります。差額の列があれば [column 項目=見出し]（項目は shipping、tax、fee、discount のいずれか）を、合計のとおり請求するなら [ignore-column '%s'] を指定してください");
  static final Phrase TOTAL_OF_A_LINE =
      new Phrase(
          "order %s has a total of %s, which is each line's and not the order's. Its lines come to %s. Give [ignore-column HEADER] for the total",
          "注文 %s の合計 %s は、注文全体ではなく明細ごとの金額です。明細を足すと %s になります。合計の列に [ignore-column 見出し] を指定してください");
  static final Phrase FIGURE_DISAGREES =
      new Phrase(
          "%1$s is %2$s, but the prices and quantities come to %3$s. If it is the order's total, give [column total='%1$s']. If it does not matter, give [ignore-column '%1$s']",
          "「%1$s」列は %2$s ですが、単価と数量からは %3$s になります。注文の合計なら [column total='%1$s'] を、関係なければ [ignore-column '%1$s'] を指定してください");
  static final Phrase UNREAD_MONEY =
      new Phrase(
          "the column \"%1$s\" is not read, and could change what is charged. Give [column FIELD='%1$s'], where FIELD is total, unitPrice, shipping, tax, fee or discount, or [ignore-column '%1$s'] if it does not matter",
          "「%1$s」列は読み取られませんが、請求額を左右する可能性があります。[column 項目='%1$s']（項目は total、unitPrice、shipping、tax、fee、discount のいずれか）を、関係なければ [ignore-column '%1$s'] を指定してください");

  private OrderPhrases() {}
}
