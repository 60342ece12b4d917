package dev.roundtrip.importer.orders;

import java.util.regex.Pattern;

/** What a column that is not read could change about an order, by the words of its header. */
enum Bearing {
  /** A header that ends in a word for money is not among these: a service fee is a fee. */
  NOTHING(
      "(^bill|\\b(e ?mail|ip|method|service|carrier|notes?|comments?|memo|origin|seller|taxable"
          + "|compare at|(coupon|discount|tax|promo\\w*) (\\d+ )?(code|name|id|class))\\b"
          + "|メール|方法|備考|メモ|請求先)"
          + "(?!.*\\b(fees?|charges?|amount|discount|tax|total)$)"),
  PLACE(
      "addr|adress|street|strasse|straße|postal|post ?code|country|province|prefecture|recipient"
          + "|consignee|warehouse|\\b(zip\\w*|plz|city|town|ort|land|state|county|region|apt|apartment"
          + "|suite|building|location|company|line \\d|(first|last|full) name|surname"
          + "|(ship\\w*|deliver\\w*) (to|name|phone))\\b"
          + "|住所|郵便|都道府県|市区町村|番地|建物|届け先|配送先|送付先|宛名|倉庫|^国"),
  QUANTITY("quantity|currency|\\b(qty|menge|uom|pack size)\\b|数量|個数|入数|通貨"),
  WHETHER(
      "paid|status|shipped|dispatch|despatch|fulfil|delivered|tracking|cancel|refund|bezahlt|storn"
          + "|versendet|versandt|\\b(return\\w*|void\\w*|hold|test|sent|settled|captured|payment|transaction id"
          + "|ship\\w* (date|on|at))\\b|入金|支払(?!.*(合計|金額))|決済|発送|出荷(?!予定)|追跡|伝票|キャンセル|取消|返金|返品|状況|状態|ステータス"),
  /** Matters only to an order without a total of its own. */
  PRICE(
      "price|total|amount|discount|coupon|voucher|shipping|postage|freight|handling|delivery (cost|fee)"
          + "|charge|rabatt|versand|betrag|preis|summe|\\b(tax\\w*|vat|gst|mwst|fees?|tip|credit|dut(y|ies)"
          + "|gift card|sold for|delivery$|porto)\\b|価格|単価|金額|合計|小計|値引|割引|クーポン|ポイント|送料|手数料|税");

  @SuppressWarnings("ImmutableEnumChecker") // A pattern never changes.
  private final Pattern words;

  Bearing(String words) {
    this.words = Pattern.compile(words);
  }

  /** The first that fits. */
  static Bearing of(String headerWords) {
    for (Bearing bearing : values()) {
      if (bearing.words.matcher(headerWords).find()) {
        return bearing;
      }
    }
    return NOTHING;
  }
}
