package dev.roundtrip.qa.catalog;

import org.jspecify.annotations.Nullable;

/** A button that asks a question. Without a label, it shows the question. */
public record QuickReply(String question, @Nullable String label) {}
