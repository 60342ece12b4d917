package dev.roundtrip.console.stock;

import dev.roundtrip.api.stock.StockPage;
import dev.roundtrip.api.stock.StockTotals;
import dev.roundtrip.api.stock.StockView;
import dev.roundtrip.console.remote.Fetch;
import dev.roundtrip.console.remote.Inventory;
import dev.roundtrip.console.remote.Urls;
import dev.roundtrip.console.web.Input;
import dev.roundtrip.console.web.Notice;
import dev.roundtrip.console.web.PageException;
import dev.roundtrip.console.web.Section;
import dev.roundtrip.console.web.Site;
import dev.roundtrip.console.web.Visit;
import dev.roundtrip.console.words.Tone;
import dev.roundtrip.runtime.http.Access;
import dev.roundtrip.runtime.http.Reply;
import dev.roundtrip.schemas.Order;
import java.util.List;
import java.util.UUID;
import java.util.stream.Stream;

/** A warehouse's stock, and counting or adjusting one SKU of it. */
public final class StockPages {
  private static final String COUNT = "/console/stock/count";

  /** The list. */
  public record Shelves(String warehouse, String search, StockTotals totals, StockSearch found) {
    public StockPage listing() {
      return found.listing();
    }

    public List<String> warehouses() {
      return Stream.concat(
              totals.warehouses().stream().map(StockTotals.Warehouse::warehouse),
              Stream.of(warehouse))
          .distinct()
          .toList();
    }

    public StockTotals.Warehouse sum() {
      return totals.warehouses().stream()
          .filter(each -> each.warehouse().equals(warehouse))
          .findFirst()
          .orElse(new StockTotals.Warehouse(warehouse, 0, 0, 0, 0, 0));
    }
  }

  /**
   * The form that adjusts a SKU.
   *
   * @param id makes the form take effect once, however often it is sent
   */
  public record Adjustment(StockView level, String id) {}

  private StockPages() {}

  public static void addTo(Site site) {
    site.page(Section.STOCK, StockPages::list);
    site.page(
        "/console/stock/add",
        Access.HANDLE,
        visit -> visit.show("newSku", warehouseIn(visit.input())));
    site.form("/console/stock/add", Access.HANDLE, StockPages::add);
    site.page("/console/stock/adjust", Access.HANDLE, StockPages::adjustForm);
    site.form("/console/stock/adjust", Access.HANDLE, StockPages::adjust);
    site.page(COUNT, Access.HANDLE, visit -> visit.show("count", levelOf(visit)));
    site.form(COUNT, Access.HANDLE, StockPages::count);
  }

  private static Reply list(Visit visit) {
    Inventory inventory = visit.services().inventory();
    String warehouse = warehouseIn(visit.input());
    String search = visit.input().text("search");
    Fetch<StockTotals> totals = inventory.totals();
    StockSearch found =
        StockSearch.of(visit.services(), warehouse, search, visit.input().raw("after"));
    return visit.show("stock", new Shelves(warehouse, search, totals.get(), found));
  }

  /** A new SKU's first count expects nothing on hand, so it can never add to a SKU that exists. */
  private static Reply add(Visit visit) {
    Input form = visit.input();
    Inventory inventory = visit.services().inventory();
    String warehouse = form.typedId("warehouse");
    String sku = form.typedId("sku");
    long onHand = unitsIn(form, "onHand");
    if (inventory.level(warehouse, sku).find().filter(StockView::tracked).isPresent()) {
      return visit.goTo(
          Urls.of(COUNT, "warehouse", warehouse, "sku", sku, "onHand", onHand),
          Notice.of(Tone.WARN, visit.words().say("stock.exists", sku)));
    }
    return changed(visit, inventory.count(warehouse, sku, onHand, 0));
  }

  private static Reply adjustForm(Visit visit) {
    return visit.show("adjust", new Adjustment(levelOf(visit), UUID.randomUUID().toString()));
  }

  /** Of the SKU that the address names. */
  static StockView levelOf(Visit visit) {
    Input query = visit.input();
    return visit.services().inventory().level(warehouseIn(query), query.id("sku")).get();
  }

  private static Reply adjust(Visit visit) {
    Input form = visit.input();
    String warehouse = warehouseIn(form);
    String sku = form.id("sku");
    long change =
        form.number("change", "change")
            .filter(number -> number.signum() != 0 && number.scale() == 0)
            .orElseThrow(() -> PageException.invalid("change"))
            .longValueExact();
    StockView level =
        visit
            .services()
            .inventory()
            .adjust(warehouse, sku, form.id("adjustment"), change, form.text("reason"));
    return changed(visit, level);
  }

  private static Reply count(Visit visit) {
    Input form = visit.input();
    return changed(
        visit,
        visit
            .services()
            .inventory()
            .count(
                warehouseIn(form),
                form.id("sku"),
                unitsIn(form, "onHand"),
                unitsIn(form, "expectedOnHand")));
  }

  private static long unitsIn(Input form, String field) {
    return Input.countIn(form.text(field), "onHand")
        .orElseThrow(() -> PageException.invalid("onHand"));
  }

  private static Reply changed(Visit visit, StockView level) {
    String key = level.shortBy() > 0 ? "adjust.done.short" : "adjust.done";
    return visit.goTo(
        Urls.of(Section.STOCK.path(), "warehouse", level.warehouse(), "search", level.sku()),
        Notice.of(
            level.shortBy() > 0 ? Tone.WARN : Tone.GOOD,
            visit.words().say(key, level.sku(), level.onHand(), level.shortBy())));
  }

  public static String warehouseIn(Input input) {
    return input.raw("warehouse").isEmpty() ? Order.MAIN_WAREHOUSE : input.id("warehouse");
  }
}
