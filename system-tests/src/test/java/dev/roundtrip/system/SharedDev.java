package dev.roundtrip.system;

import dev.roundtrip.base.Settings;
import dev.roundtrip.cli.server.Dev;
import java.util.Map;

/**
 * One {@code dev} with default settings for every test that needs no other. Tests keep apart by
 * their own order ids and SKUs, and clear any fault or pause that they set.
 */
public final class SharedDev {
  public static final Dev DEV = Dev.start(Settings.of(Map.of()), Folders.next(), 0, 0);
  public static final Shop SHOP = new Shop(DEV.url());

  private SharedDev() {}
}
