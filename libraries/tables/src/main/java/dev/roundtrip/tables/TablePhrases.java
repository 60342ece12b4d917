package dev.roundtrip.tables;

/** What can be said of any table. */
final class TablePhrases {
  static final Phrase SENTENCE = new Phrase("%s.", "%s。");
  static final Phrase OF_FILE = new Phrase("%s %s", "%s：%s");
  static final Phrase ON_LINE = new Phrase("line %d: %s", "%d行目：%s");
  static final Phrase ON_SHEET = new Phrase("sheet %s, line %d: %s", "シート「%s」の%d行目：%s");
  static final Phrase CELL = new Phrase("%s \"%s\" %s", "「%s」列の「%s」%s");
  static final Phrase FAULTS = new Phrase("%s has %,d faults:", "%s に %,d 件の問題があります。");
  static final Phrase LIKEWISE =
      new Phrase("Likewise %,d more, on lines %s", "同様の行がほかに %,d 件あります（%s 行目）");
  static final Phrase LIKEWISE_ONE = new Phrase("Likewise line %s", "%s 行目も同様です");
  static final Phrase UNTOLD =
      new Phrase("There are %,d more, of other kinds", "ほかの種類のものが、さらに %,d 件あります");
  static final Phrase NO_FILE = new Phrase("does not exist", "ファイルが見つかりません");
  static final Phrase NOT_A_FILE =
      new Phrase("is a folder or a pipe. Give a file", "フォルダーまたはパイプです。ファイルを指定してください");
  static final Phrase FORBIDDEN = new Phrase("cannot be read: permission denied", "読み取る権限がありません");
  static final Phrase UNREADABLE = new Phrase("cannot be read: %s", "読み取れません（%s）");
  static final Phrase EMPTY_FILE = new Phrase("is empty", "ファイルが空です");
  static final Phrase OLD_WORKBOOK =
      new Phrase(
          "is an old .xls workbook, or has a password. Save it as plain .xlsx or CSV",
          "古い .xls 形式か、パスワード付きのブックです。パスワードなしの .xlsx または CSV で保存してください");
  static final Phrase DAMAGED_WORKBOOK =
      new Phrase(
          "is damaged, or is not an .xlsx workbook. Save it again as .xlsx or CSV",
          "壊れているか、.xlsx 形式ではありません。.xlsx または CSV で保存し直してください");
  static final Phrase CELL_TOO_FAR =
      new Phrase(
          "has a cell past the last column. Save the sheet as CSV",
          "最後の列より右にセルがあります。シートを CSV で保存してください");
  static final Phrase UNPACKS_TOO_FAR =
      new Phrase(
          "unpacks to over 2 GB, or to over 100 times its size. Save the sheet as CSV",
          "展開すると 2GB または元の100倍を超えます。シートを CSV で保存してください");
  static final Phrase ROW_TOO_LARGE =
      new Phrase(
          "has a row of over 4 MB. Save the sheet as CSV", "4MB を超える行があります。シートを CSV で保存してください");
  static final Phrase PART_TOO_LARGE =
      new Phrase(
          "has over 64 MB of text or pictures in one part. Save the sheet as CSV",
          "文字や画像が 64MB を超えています。シートを CSV で保存してください");
  static final Phrase TOO_MANY_SHEETS =
      new Phrase(
          "has over %d sheets. Name one with [sheet NAME]",
          "シートが %d 枚を超えています。[sheet シート名] を指定してください");
  static final Phrase TOO_MANY_ROWS =
      new Phrase(
          "has over %,d rows. Split it, or import it on the command line",
          "%,d 行を超えています。ファイルを分けるか、コマンドで取り込んでください");
  static final Phrase NO_SUCH_SHEET =
      new Phrase(
          "has no such sheet. Choose one of %s with [sheet NAME]",
          "指定されたシートがありません。シートは %s です。[sheet シート名] を指定し直してください");
  static final Phrase SEVERAL_SHEETS =
      new Phrase(
          "has these columns on several sheets: %s. Choose one with [sheet NAME]",
          "同じ列が複数のシート（%s）にあります。[sheet シート名] を指定してください");
  static final Phrase SHEETS_READ =
      new Phrase("has %d sheets. These were read: %s", "%d 枚のシートのうち、%s を読み取りました");
  static final Phrase OTHER_ENCODING =
      new Phrase(
          "is not %s text. Name its encoding with [encoding windows-31j]. Japanese Excel saves windows-31j (Shift_JIS), and Western Excel windows-1252",
          "文字コードが合っていません（%s として読めません）。[encoding windows-31j] を指定してください。日本語版 Excel の CSV は Shift_JIS（windows-31j）、欧米版は windows-1252 です");
  static final Phrase NOT_TEXT =
      new Phrase(
          "is not text, or is UTF-16 without a byte-order mark. For that, give [encoding UTF-16LE]",
          "テキストではないか、BOM のない UTF-16 です。UTF-16 の場合は [encoding UTF-16LE] を指定してください");
  static final Phrase MISSING_COLUMNS =
      new Phrase(
          "has no column named %s. Its header seems to be: %s. Say which column is which, as in [column %s=HEADER]",
          "必要な列が見つかりません（%s）。見出しは「%s」のようです。別の名前の列なら、[column %s=見出し] を指定してください");
  static final Phrase NO_SUCH_FIELD =
      new Phrase(
          "cannot have a field named %s. Give [column FIELD=HEADER], where FIELD is one of %s",
          "「%s」という項目はありません。[column 項目=見出し] を指定してください。項目は %s のいずれかです");
  static final Phrase UNREAD =
      new Phrase(
          "the column \"%1$s\" is not read, and could change the result. Give [column FIELD='%1$s'] to read it, or [ignore-column '%1$s'] if it does not matter",
          "「%1$s」列は読み取られませんが、結果を左右する可能性があります。読み取るには [column 項目='%1$s'] を、関係なければ [ignore-column '%1$s'] を指定してください");
  static final Phrase NOT_READ =
      new Phrase("has columns that are not imported: %s", "次の列は取り込みません：%s");
  static final Phrase REPEATED_COLUMN =
      new Phrase("two columns are named %s. Rename one", "「%s」という列が2つあります。一方の名前を変えてください");
  static final Phrase MISQUOTED =
      new Phrase(
          "a quotation mark is misplaced or never closed, or the row has over %,d characters or %,d cells",
          "引用符（\"）の位置が正しくないか、閉じられていません。または、行が %,d 文字か %,d セルを超えています");
  static final Phrase NOT_JSON = new Phrase("this is not valid JSON", "JSON として正しくありません");
  static final Phrase NOT_AN_OBJECT =
      new Phrase("this is not a JSON object", "JSON のオブジェクトではありません");
  static final Phrase OBJECT_TOO_LARGE =
      new Phrase(
          "the object has over %,d characters, or is nested too deeply",
          "オブジェクトが %,d 文字を超えているか、入れ子が深すぎます");
  static final Phrase TOO_FEW_CELLS =
      new Phrase(
          "the row has %d cells and the header has %d. Is it cut short? An empty cell still needs its separator",
          "セルが %d 個ですが、見出しは %d 個です。行が途中で切れていませんか。空のセルにも区切り文字が必要です");
  static final Phrase TOO_MANY_CELLS =
      new Phrase(
          "the row has %d cells and the header has %d. Put a cell that holds the separator in quotation marks",
          "セルが %d 個ですが、見出しは %d 個です。区切り文字を含むセルは引用符（\"）で囲んでください");
  static final Phrase EMPTY_CELL = new Phrase("%s is empty", "「%s」列が空です");
  static final Phrase SPOILT =
      new Phrase(
          "was spoilt by a spreadsheet. Export the column as text",
          "は表計算ソフトに書き換えられています。この列を文字列として書き出してください");
  static final Phrase NOT_A_FLAG = new Phrase("is neither true nor false", "は「はい」とも「いいえ」とも読めません");
  static final Phrase NOT_A_NUMBER = new Phrase("is not a number", "は数値ではありません");
  static final Phrase OTHER_CURRENCY = new Phrase("is not an amount of %s", "は %s の金額ではありません");
  static final Phrase NOT_WHOLE =
      new Phrase("is not a whole number, or is too large", "は整数でないか、大きすぎます");
  static final Phrase WHICH_MARK =
      new Phrase(
          "may have a decimal mark or a thousands separator. Give [decimal point or comma]",
          "は、小数点か桁区切りかを判定できません。[decimal point または comma] を指定してください");
  static final Phrase NOT_A_TIME =
      new Phrase(
          "is not a time. Write it as 2024-12-31 23:59:00",
          "は日時として読めません。2024/12/31 23:59:00 のように書いてください");
  static final Phrase NOT_A_CLOCK =
      new Phrase("is not a time of day. Write it as 23:59:00", "は時刻として読めません。23:59:00 のように書いてください");
  static final Phrase WHICH_ORDER =
      new Phrase(
          "may have the day or the month first. Give [dates dmy or mdy]",
          "は、月と日の順番を判定できません。[dates dmy または mdy] を指定してください");

  private TablePhrases() {}
}
