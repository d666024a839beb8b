package classeval;

import java.io.ByteArrayInputStream;
import java.io.EOFException;
import java.io.InvalidClassException;
import java.io.ObjectInputFilter;
import java.io.ObjectInputStream;
import weka.core.SerializationHelper;

/** Deserialises a model through an allow-list. */
public final class ModelFiles {
  private ModelFiles() {}

  /** The model, and the header that follows it or null. The pattern is an ObjectInputFilter's. */
  public static Object[] read(byte[] content, String pattern) throws Exception {
    ObjectInputFilter allowList = ObjectInputFilter.Config.createFilter(pattern);
    String[] refused = new String[1];
    try (ObjectInputStream stream = SerializationHelper.getObjectInputStream(new ByteArrayInputStream(content))) {
      stream.setObjectInputFilter(
          info -> {
            ObjectInputFilter.Status status = allowList.checkInput(info);
            if (status == ObjectInputFilter.Status.REJECTED && refused[0] == null) {
              refused[0] = info.serialClass() == null ? "an oversized object" : info.serialClass().getTypeName();
            }
            return status;
          });
      Object model = stream.readObject();
      try {
        return new Object[] {model, stream.readObject()};
      } catch (EOFException noHeader) {
        return new Object[] {model, null};
      }
    } catch (InvalidClassException error) {
      if (refused[0] == null) {
        throw error;
      }
      throw new SecurityException("it holds " + refused[0] + ", which is not on the allow-list");
    }
  }
}
