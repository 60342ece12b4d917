package dev.roundtrip.schemas;

import java.lang.annotation.ElementType;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Marks a nullable component or an enum constant that a later format added to a stored type. A
 * value that uses nothing so marked is stored in the earlier format. See docs/stored.md.
 */
@java.lang.annotation.Retention(RetentionPolicy.RUNTIME)
@Target({ElementType.RECORD_COMPONENT, ElementType.FIELD})
public @interface Since {
  /** The format. */
  int value();
}
