package classeval;

import java.lang.reflect.Field;

/** Reads the state of a fitted model that WEKA offers no getter for. */
final class Fields {
  private Fields() {}

  static <T> T read(Object owner, String name, Class<T> type) throws ReflectiveOperationException {
    Field field = owner.getClass().getDeclaredField(name);
    field.setAccessible(true);
    return type.cast(field.get(owner));
  }
}
