// raider: the command in front of the stages.
#include "cli/dispatch.h"
#include "cli/systemd_scope.h"
#include "common/raider/keys.h"
#include "common/raider/program.h"

using namespace raider;

int main(int argc, char** argv) {
  return program_main(argc, argv, [&](const Arguments& arguments) {
    Keys::wipe_arguments(argc, argv);
    return dispatch(enter_systemd_scope_if_asked(arguments));
  });
}
