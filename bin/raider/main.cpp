// raider: the command in front of the stages.
#include "common/keys.h"
#include "common/program.h"
#include "front/confine.h"
#include "front/dispatch.h"

using namespace raider;

int main(int argc, char** argv) {
  return program_main(argc, argv, [&](const Arguments& arguments) {
    Keys::wipe_arguments(argc, argv);
    return dispatch(confine_if_asked(arguments));
  });
}
