package dev.roundtrip.console.web;

import dev.roundtrip.runtime.http.Access;
import dev.roundtrip.runtime.http.Role;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** The menu. A visitor sees the sections that their role admits, and starts at the first. */
public enum Section {
  OVERVIEW("/", Access.INSPECT),
  WAREHOUSE("/console/warehouse", Access.HANDLE),
  ORDERS("/console/orders", Access.FIND),
  ATTENTION("/console/attention", Access.INSPECT),
  STOCK("/console/stock", Access.SURVEY),
  QUESTIONS("/console/questions", Access.EDIT),
  COST("/console/cost", Access.REVIEW),
  AUDIT("/console/audit", Access.INSPECT),
  SANDBOX("/console/sandbox", Access.OPERATE);

  private final String path;
  private final Access access;

  Section(String path, Access access) {
    this.path = path;
    this.access = access;
  }

  public String path() {
    return path;
  }

  public Access access() {
    return access;
  }

  public String key() {
    return name().toLowerCase(Locale.ROOT);
  }

  static List<Section> of(Role role) {
    return Stream.of(values()).filter(section -> section.access.admits(role)).toList();
  }
}
