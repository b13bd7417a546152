#include "config/explain.h"
#include "config/migrate.h"
#include "config/save.h"
#include "config/trust.h"

namespace raider {

void save_sticky_flags(const Options&, const Settings&) {}
std::string save_model(const Settings&, const std::string&) { throw Error("not implemented yet"); }
void grant_trust(const Settings&) { throw Error("not implemented yet"); }
Exit run_trust_command(const Options&, const Settings&) { throw Error("not implemented yet"); }
Exit run_config_migrate(const Options&) { throw Error("not implemented yet"); }
std::vector<Report> explain_settings(const Options&, const Settings&) { return {}; }
Exit print_reports(const Options&, const std::vector<Report>&) { throw Error("not implemented yet"); }
std::string reports_text(const std::vector<Report>&) { return ""; }

}  // namespace raider
