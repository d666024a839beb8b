package classeval;

import weka.classifiers.AbstractClassifier;
import weka.classifiers.meta.FilteredClassifier;
import weka.core.Instance;
import weka.core.Instances;
import weka.core.Randomizable;
import weka.core.WeightedAttributesHandler;
import weka.core.WeightedInstancesHandler;

/** Stands in for the classifier of a FilteredClassifier, and keeps all that it is given. */
@SuppressWarnings("serial")
public final class StepRecorder extends AbstractClassifier
    implements Randomizable, WeightedInstancesHandler, WeightedAttributesHandler {
  /** The training rows as they come out of the steps, and then the test rows. */
  public Instances rows;
  public int trainingRows;
  /** Whether the training rows, or the attributes, differ in weight. */
  public boolean hasRowWeights;
  public boolean hasAttributeWeights;

  private int seed;

  /** Runs WEKA's own FilteredClassifier over one split, with a recorder behind the steps. */
  public static StepRecorder behind(FilteredClassifier steps, Instances training, Instances test) throws Exception {
    StepRecorder recorder = new StepRecorder();
    steps.setClassifier(recorder);
    steps.buildClassifier(training);
    Testing.distributions(steps, test);
    return recorder;
  }

  @Override
  public void buildClassifier(Instances training) {
    rows = new Instances(training);
    trainingRows = training.size();
    hasRowWeights = !training.allInstanceWeightsIdentical();
    hasAttributeWeights = !training.allAttributeWeightsIdentical();
  }

  @Override
  public double[] distributionForInstance(Instance row) {
    rows.add(row);
    return new double[rows.numClasses()];
  }

  @Override
  public void setSeed(int seed) {
    this.seed = seed;
  }

  @Override
  public int getSeed() {
    return seed;
  }
}
