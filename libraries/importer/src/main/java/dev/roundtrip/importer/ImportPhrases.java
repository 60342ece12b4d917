package dev.roundtrip.importer;

import dev.roundtrip.tables.Phrase;

/** What can be said of a file of stock or of products. */
final class ImportPhrases {
  static final Phrase BAD_ID =
      new Phrase("%1$s %2$s", "%1$s の値はIDとして使えません。制御文字を含まない %3$d 文字以内の値にしてください（「.」と「..」は使えません）");
  static final Phrase NEGATIVE = new Phrase("is negative. Use 0 or more", "は負の数です。0 以上にしてください");
  static final Phrase TOO_LARGE = new Phrase("is too large. The most is %,d", "は大きすぎます。上限は %,d です");
  static final Phrase TOO_LONG = new Phrase("has more than %,d characters", "は %,d 文字を超えています");
  static final Phrase COUNTED_TWICE =
      new Phrase("is also on line %d. Keep one row for it", "は %d 行目にもあります。1行にまとめてください");
  static final Phrase DESCRIBED_TWICE =
      new Phrase(
          "%s is described differently on line %d. Keep one of the rows",
          "%s の内容が %d 行目と異なります。どちらか一方を残してください");
  static final Phrase SEVERAL_LOCATIONS =
      new Phrase(
          "has several locations: %1$s. If each is a warehouse, give [column warehouse=%2$s]. If they are places in one, give [ignore-column %2$s]",
          "複数のロケーション（%1$s）があります。それぞれが倉庫なら [column warehouse=%2$s] を、1つの倉庫の中の場所なら [ignore-column %2$s] を指定してください");
  static final Phrase ONE_LOCATION =
      new Phrase(
          "has one location, %s. Its counts go to the warehouse %s",
          "ロケーションは「%s」だけです。在庫数は倉庫「%s」に登録します");
  static final Phrase WAREHOUSES =
      new Phrase("has counts for these warehouses: %s", "次の倉庫の在庫数があります：%s");
  static final Phrase NO_SKU =
      new Phrase("\"%s\" has no SKU, so the row is passed over", "「%s」には SKU がないため、この行は取り込みません");
  static final Phrase NO_COUNT =
      new Phrase(
          "%s has no count of its own, so the row is passed over", "%s には在庫数がないため、この行は取り込みません");
  static final Phrase NOT_STOCKED =
      new Phrase(
          "%s is not stocked at that location, so the row is passed over",
          "%s はそのロケーションで取り扱いがないため、この行は取り込みません");
  static final Phrase COUNTED_BY_PARENT =
      new Phrase(
          "%s shares its parent product's count, so the row is passed over",
          "%s の在庫は親商品で管理されているため、この行は取り込みません");
  static final Phrase SHARED_SKU =
      new Phrase(
          "%s is also on line %d, so all its rows are passed over", "%s は %d 行目にもあるため、どの行も取り込みません");
  static final Phrase SHARED_ID =
      new Phrase(
          "%s is another product on line %d, so this row is passed over",
          "%s は %d 行目では別の商品のため、この行は取り込みません");
  static final Phrase OVERSOLD =
      new Phrase("%s is oversold at %d, and is set to 0", "%s は売り越し（%d）のため、0 にします");
  static final Phrase BACK_ORDERS =
      new Phrase(
          "%s may be back-ordered in the file, but Roundtrip stops selling it at 0",
          "%s は在庫切れでも販売する設定ですが、Roundtrip は 0 になると販売を止めます");
  static final Phrase ONLY_A_PICTURE =
      new Phrase(
          "this is only a picture of %s, so the row is passed over", "%s の画像だけの行のため、取り込みません");
  static final Phrase UNPUBLISHED =
      new Phrase("%s is not published, so the row is passed over", "%s は公開されていないため、この行は取り込みません");

  private ImportPhrases() {}
}
