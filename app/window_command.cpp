#include "app/job.h"

namespace celsmith {
Command windowCommand() {
    return {"", "", "", {}, Command::Needs::Window, nullptr};
}
} // namespace celsmith
