package dev.roundtrip.console.web;

import java.util.List;
import java.util.Map;

/** A form that brings back what was removed: where it is sent, and its fields. */
public record Undo(String path, List<Map.Entry<String, String>> fields) {}
