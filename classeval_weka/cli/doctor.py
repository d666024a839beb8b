from classeval_weka.cli.options import Java
from classeval_weka.cli.output import Printing
from classeval_weka.questions.doctor.checkup import doctor


def doctor_command(*, printing: Printing, java: Java) -> int:
    """Show which Java and WEKA are in use, and check them.

    Examples:
      classeval doctor
      classeval doctor --json
    """
    checkup = doctor()
    printing.show(checkup.to_dict, checkup.document)
    return 0 if checkup.ok else 1
