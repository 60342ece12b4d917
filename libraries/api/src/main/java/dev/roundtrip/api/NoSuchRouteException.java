package dev.roundtrip.api;

import dev.roundtrip.base.BadInputException;

/** The server does not have the route: it is another service, or an older release. */
public final class NoSuchRouteException extends BadInputException {
  private static final long serialVersionUID = 1L;

  NoSuchRouteException(String message) {
    super(message);
  }
}
