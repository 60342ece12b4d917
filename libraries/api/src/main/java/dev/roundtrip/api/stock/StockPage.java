package dev.roundtrip.api.stock;

import dev.roundtrip.api.Doc;
import dev.roundtrip.api.Page;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Some SKUs, and where the list goes on. */
public record StockPage(List<StockView> stock, @Doc(Page.NEXT) @Nullable String next)
    implements Page<StockView> {
  @Override
  public List<StockView> items() {
    return stock;
  }
}
