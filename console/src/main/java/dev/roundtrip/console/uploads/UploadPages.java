package dev.roundtrip.console.uploads;

import dev.roundtrip.console.remote.Urls;
import dev.roundtrip.console.stock.StockPages;
import dev.roundtrip.console.web.Input;
import dev.roundtrip.console.web.Notice;
import dev.roundtrip.console.web.PageException;
import dev.roundtrip.console.web.Section;
import dev.roundtrip.console.web.Site;
import dev.roundtrip.console.web.Visit;
import dev.roundtrip.console.words.Tone;
import dev.roundtrip.console.words.Words;
import dev.roundtrip.importer.ProductFile;
import dev.roundtrip.importer.StockFile;
import dev.roundtrip.runtime.http.Access;
import dev.roundtrip.runtime.http.Reply;
import dev.roundtrip.tables.ColumnChoices;
import dev.roundtrip.tables.ReadOptions;
import dev.roundtrip.tables.ReadOptions.DecimalMark;
import dev.roundtrip.tables.RefusedFileException;
import dev.roundtrip.tables.Wording;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.concurrent.Semaphore;

/** Takes a file of one kind, shows what it would change, and changes that on a yes. */
public final class UploadPages {
  public static final int MAX_ROWS = 100_000;
  public static final int MAX_LINES_SHOWN = 200;
  public static final List<String> ENCODINGS = List.of("UTF-8", "windows-31j", "windows-1252");

  /** What can be uploaded. Its name starts the keys of its sentences. */
  public enum Kind {
    STOCK("stock", Section.STOCK, Access.HANDLE),
    PRODUCTS("products", Section.QUESTIONS, Access.EDIT);

    private final String word;
    private final Section section;
    private final Access access;

    Kind(String word, Section section, Access access) {
      this.word = word;
      this.section = section;
      this.access = access;
    }

    public String list() {
      return "/console/" + word;
    }

    public String path() {
      return list() + "/upload";
    }

    public Section section() {
      return section;
    }

    public String say(Words words, String key, Object... values) {
      return words.say("upload." + word + "." + key, values);
    }
  }

  /** The form, with the faults of the file that it last took. */
  public record Form(Kind kind, List<String> faults) {}

  /** A preview, or what became of it. */
  public record Shown(Kind kind, Preview preview, List<String> notes) {}

  private final Kind kind;
  private final Previews previews = new Previews();

  /** A file's rows are all in memory while it is read. */
  private final Semaphore turn = new Semaphore(1);

  private UploadPages(Kind kind) {
    this.kind = kind;
  }

  public static void addTo(Site site) {
    for (Kind kind : Kind.values()) {
      UploadPages pages = new UploadPages(kind);
      site.page(kind.path(), kind.access, pages::show);
      site.upload(kind.path(), kind.access, pages::take);
      site.form(kind.path() + "/confirm", kind.access, pages::confirm);
    }
  }

  private Reply show(Visit visit) {
    String id = visit.input().raw("preview");
    if (id.isEmpty()) {
      return visit.show("upload", new Form(kind, List.of()));
    }
    return previews
        .find(id)
        .map(preview -> new Shown(kind, preview, preview.notes().sentences(wordingFor(visit))))
        .map(shown -> visit.show("uploadPreview", shown))
        .orElseGet(() -> expired(visit));
  }

  private Reply take(Visit visit) {
    Path file = visit.uploadedFile().orElseThrow(() -> PageException.invalid("file"));
    if (!turn.tryAcquire()) {
      throw new PageException(429, "upload.busy");
    }
    try {
      Preview preview = read(visit, file);
      previews.add(preview);
      return goTo(visit, preview);
    } catch (RefusedFileException e) {
      List<String> faults = new ArrayList<>(e.sentences(wordingFor(visit)));
      faults.add(visit.words().say("upload.refused"));
      return visit.show("upload", new Form(kind, faults));
    } finally {
      turn.release();
    }
  }

  private Preview read(Visit visit, Path file) {
    Input form = visit.input();
    if (kind == Kind.STOCK) {
      StockFile stock = StockFile.read(file, optionsIn(form), StockPages.warehouseIn(form));
      return new Preview(StockPlan.of(stock.counts(), visit.services().imports()), stock.notes());
    }
    ProductFile products =
        ProductFile.read(file, optionsIn(form), ColumnChoices.itemsOf(form.text("facts")));
    return new Preview(
        ProductPlan.of(products.products(), visit.services().imports()), products.notes());
  }

  private Reply confirm(Visit visit) {
    Optional<Preview> preview = previews.find(visit.input().raw("preview"));
    preview.ifPresent(found -> found.carryOut(visit.services().imports()));
    return preview.map(found -> goTo(visit, found)).orElseGet(() -> expired(visit));
  }

  private Reply goTo(Visit visit, Preview preview) {
    return visit.goTo(Urls.of(kind.path(), "preview", preview.id()));
  }

  private Reply expired(Visit visit) {
    return visit.goTo(kind.path(), Notice.of(Tone.WARN, visit.words().say("upload.expired")));
  }

  private static ReadOptions optionsIn(Input form) {
    String mark = form.choice("decimal", List.of("", "POINT", "COMMA"));
    return new ReadOptions(
        ReadOptions.encodingNamed(form.choice("encoding", ENCODINGS)),
        mark.isEmpty() ? null : DecimalMark.valueOf(mark),
        null,
        form.text("sheet").isEmpty() ? null : form.text("sheet"),
        ColumnChoices.parse(form.text("column"), form.text("ignore-column")),
        MAX_ROWS);
  }

  private static Wording wordingFor(Visit visit) {
    return new Wording(
        Wording.Language.valueOf(visit.words().language().toUpperCase(Locale.ROOT)),
        Wording.Controls.FORM,
        visit.words().say("upload.theFile"));
  }
}
