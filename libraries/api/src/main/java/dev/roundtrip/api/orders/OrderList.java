package dev.roundtrip.api.orders;

import dev.roundtrip.api.Doc;
import dev.roundtrip.api.Page;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Some orders, and where the list goes on. */
public record OrderList(List<OrderView> orders, @Doc(Page.NEXT) @Nullable String next)
    implements Page<OrderView> {
  @Override
  public List<OrderView> items() {
    return orders;
  }
}
