#pragma once

#include "app/arguments.h"
#include "core/look/look.h"
#include "core/scene/scene.h"

namespace celsmith {

/// Those that stand models in the shot and pose the subject.
QList<QCommandLineOption> shotOptions();

/// `--add` and `--motion`, which come before the models are read.
Outcome<> readModels(const QCommandLineParser& parser, Look& look, const Scene* subject);
/// The rest, which choose among what the subject has. `shot` is null for a call with no model.
Outcome<> readPose(const QCommandLineParser& parser, Look& look, const Scene* shot);

/// Takes a name in any letter case, if that leaves no doubt.
Outcome<size_t> findNamed(const QString& option, const QString& name, const QStringList& known);

template <typename Items, typename Name>
QStringList namesIn(const Items& items, Name name) {
    return items | std::views::transform(name) | std::ranges::to<QStringList>();
}

} // namespace celsmith
