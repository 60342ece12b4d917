package dev.roundtrip.qa.visitors;

import static java.util.Objects.requireNonNull;

import dev.roundtrip.base.Settings;
import io.netty.handler.ipfilter.IpFilterRuleType;
import io.netty.handler.ipfilter.IpSubnetFilterRule;
import io.netty.util.NetUtil;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.Arrays;
import java.util.List;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Tells who is behind a request to a public route. Only a named proxy is believed. */
public final class Addresses {
  private static final String PROXIES = "qa.proxies";

  /** One IPv6 subscriber has a whole /64. */
  private static final int NETWORK_BYTES = 8;

  /** Azure's proxies add a port. */
  private static final Pattern WITH_PORT = Pattern.compile("([0-9.]+|\\[.+\\]):[0-9]+");

  private final List<IpSubnetFilterRule> proxies;

  public Addresses(Settings settings) {
    this.proxies = settings.list(PROXIES).stream().map(each -> rangeOf(each, settings)).toList();
  }

  /**
   * The visitor's name, which does not spell their address.
   *
   * @param peer the address that the connection comes from
   * @param forwardedFor the request's {@code X-Forwarded-For} headers
   */
  public String visitorOf(String peer, List<String> forwardedFor) {
    InetAddress visitor = requireNonNull(addressIn(peer), "A connection has an IP address");
    // Each proxy adds its own peer at the end. What stands before that, anybody may have written.
    String[] hops = String.join(",", forwardedFor).split(",", -1);
    for (int hop = hops.length - 1; hop >= 0 && isProxy(visitor); hop--) {
      InetAddress earlier = addressIn(hops[hop].strip());
      if (earlier == null) {
        break;
      }
      visitor = earlier;
    }
    byte[] bytes = visitor.getAddress();
    return UUID.nameUUIDFromBytes(Arrays.copyOf(bytes, Math.min(bytes.length, NETWORK_BYTES)))
        .toString();
  }

  private boolean isProxy(InetAddress address) {
    return proxies.stream().anyMatch(range -> range.matches(new InetSocketAddress(address, 0)));
  }

  /** Null for anything but a literal address: no name is looked up. */
  private static @Nullable InetAddress addressIn(String text) {
    Matcher ported = WITH_PORT.matcher(text);
    String address = ported.matches() ? ported.group(1) : text;
    return NetUtil.createInetAddressFromIpAddressString(address.replaceFirst("%.*", ""));
  }

  private static IpSubnetFilterRule rangeOf(String text, Settings settings) {
    String[] parts = text.split("/", 2);
    InetAddress address = NetUtil.createInetAddressFromIpAddressString(parts[0]);
    if (address != null && (parts.length == 1 || parts[1].matches("[0-9]{1,3}"))) {
      int all = address.getAddress().length * Byte.SIZE;
      int bits = parts.length == 1 ? all : Integer.parseInt(parts[1]);
      if (bits <= all) {
        return new IpSubnetFilterRule(address, bits, IpFilterRuleType.ACCEPT);
      }
    }
    throw settings.invalid(PROXIES, "addresses or ranges, such as 10.0.0.7,192.168.0.0/16");
  }
}
