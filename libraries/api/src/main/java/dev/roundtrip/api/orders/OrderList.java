package dev.roundtrip.api.orders;

import dev.roundtrip.api.Doc;
import dev.roundtrip.api.Page;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Some orders, and where the list goes on. */
public record OrderList(
    List<OrderView> orders,
    @Doc(Page.NEXT) @Nullable String next,
    @Doc("True if the search stopped at its bound before the page was full. It goes on from next")
        @Nullable Boolean cutShort)
    implements Page<OrderView> {
  public boolean wasCutShort() {
    return cutShort != null && cutShort;
  }

  @Override
  public List<OrderView> items() {
    return orders;
  }
}
