package dev.roundtrip.api;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** Bounds a request's text. Text without this has up to {@link #USUAL_MAX} characters. */
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.RECORD_COMPONENT)
public @interface Text {
  int USUAL_MAX = 255;

  int max() default USUAL_MAX;

  /** Whether empty text is a value. Otherwise it counts as absent. */
  boolean keepsEmpty() default false;
}
