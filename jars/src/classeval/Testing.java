package classeval;

import java.util.Arrays;
import weka.classifiers.Classifier;
import weka.classifiers.Evaluation;
import weka.classifiers.UpdateableClassifier;
import weka.core.BatchPredictor;
import weka.core.Instance;
import weka.core.Instances;

/** The Explorer's loops over test rows. Distributions travel end to end in one array. */
public final class Testing {
  private Testing() {}

  /** Classifies the rows in order, with their class hidden. */
  public static double[] distributions(Classifier model, Instances test) throws Exception {
    Instances hidden = new Instances(test);
    hidden.forEach(Instance::setClassMissing);
    boolean batched =
        model instanceof BatchPredictor && ((BatchPredictor) model).implementsMoreEfficientBatchPrediction();
    double[][] batch = batched ? ((BatchPredictor) model).distributionsForInstances(hidden) : null;
    int width = test.numClasses();
    double[] all = new double[test.size() * width];
    for (int r = 0; r < test.size(); r++) {
      double[] distribution = batched ? batch[r] : model.distributionForInstance(hidden.get(r));
      System.arraycopy(distribution, 0, all, r * width, width);
    }
    return all;
  }

  /** Classifies each row, then learns from it. */
  public static double[] testThenTrain(Classifier model, Instances stream) throws Exception {
    model.buildClassifier(new Instances(stream, 0));
    int width = stream.numClasses();
    double[] all = new double[stream.size() * width];
    for (int r = 0; r < stream.size(); r++) {
      Instance hidden = (Instance) stream.get(r).copy();
      hidden.setClassMissing();
      System.arraycopy(model.distributionForInstance(hidden), 0, all, r * width, width);
      ((UpdateableClassifier) model).updateClassifier(stream.get(r));
    }
    return all;
  }

  /** Feeds kept predictions to WEKA's own bookkeeping, so that WEKA can print them. */
  public static void replay(Evaluation evaluation, Instances test, double[] all) throws Exception {
    int width = test.numClasses();
    for (int r = 0; r < test.size(); r++) {
      double[] distribution = Arrays.copyOfRange(all, r * width, (r + 1) * width);
      evaluation.evaluateModelOnceAndRecordPrediction(distribution, test.get(r));
    }
  }
}
