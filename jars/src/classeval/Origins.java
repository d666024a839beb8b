package classeval;

import java.security.CodeSource;
import java.util.Objects;

/** Where a class came from. */
public final class Origins {
  private Origins() {}

  /** Whether the class is from a package or a jar that the user added to Java, WEKA and us. */
  public static boolean isAdded(Class<?> type) {
    if (ObjectGraph.isJavas(type)) {
      return false;
    }
    String source = source(type);
    // WEKA's libraries stand beside weka.jar, or in the wrapper's folder.
    boolean isLibrary = source.matches(".*/(mtj|core|arpack_combined|python-weka-wrapper|org\\.jpype)\\.jar");
    return !isLibrary && !source.equals(source(weka.core.Instances.class)) && !source.equals(source(Origins.class));
  }

  private static String source(Class<?> type) {
    CodeSource source = type.getProtectionDomain().getCodeSource();
    return source == null ? "" : Objects.toString(source.getLocation(), "");
  }
}
