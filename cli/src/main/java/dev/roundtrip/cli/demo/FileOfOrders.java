package dev.roundtrip.cli.demo;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.roundtrip.api.Page;
import dev.roundtrip.api.orders.OrderView;
import dev.roundtrip.cli.ProgressBar;
import dev.roundtrip.cli.orders.ImportText;
import dev.roundtrip.cli.orders.OrderText;
import dev.roundtrip.cli.orders.Timeline;
import dev.roundtrip.importer.orders.ImportReport;
import dev.roundtrip.importer.orders.Importer;
import dev.roundtrip.importer.orders.OrderFile;
import java.nio.file.Path;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The user's own orders, with just the stock that they need. */
final class FileOfOrders implements Scene {
  private final Path path;
  private final OrderFile file;
  private @Nullable ImportReport report;

  FileOfOrders(Path path, OrderFile file) {
    this.path = path;
    this.file = file;
  }

  @Override
  public String title() {
    return "The orders in " + path.getFileName() + " (" + file.layout() + " layout)";
  }

  @Override
  public void play(DemoShop shop) {
    try (ProgressBar bar = new ProgressBar(shop.err())) {
      Importer importer = new Importer(shop.settings(), file, bar::show);
      importer.addStock();
      report = importer.place(OrderText::summary);
    }
    ImportText.print(shop.out(), report);
    if (!report.allEnded()) {
      shop.check(false, "every order was taken, and has ended");
    }
    // One of each kind of ending is enough to read.
    Map<String, OrderView> examples = new TreeMap<>();
    shop.orders()
        .limit(Page.MAX_ITEMS)
        .forEach(order -> examples.put(requireNonNullElse(order.failedStep(), ""), order));
    for (OrderView order : examples.values()) {
      shop.out().println();
      Timeline.of(shop.client(), order).print(shop.out());
    }
  }

  ImportReport report() {
    return requireNonNull(report);
  }
}
