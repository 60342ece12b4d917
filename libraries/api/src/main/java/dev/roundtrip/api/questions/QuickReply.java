package dev.roundtrip.api.questions;

import dev.roundtrip.api.Text;
import org.jspecify.annotations.Nullable;

/** A button that asks a question. Without a label, it shows the question. */
public record QuickReply(
    @Text(max = QuestionApi.MAX_QUESTION_LENGTH) String question,
    @Text(max = 100) @Nullable String label) {}
