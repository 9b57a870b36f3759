#pragma once

#include "core/match/concept_match.h"
#include "ui/document/document.h"
#include "ui/tasks/latest_task.h"

#include <QDialog>
#include <QFormLayout>

namespace celsmith {

/// Proposes, for each material in view, a pair of tones from the pinned picture, and sets those that the artist keeps.
class MatchDialog : public QDialog {
    Q_OBJECT

public:
    MatchDialog(Document& document, QWidget* parent);

private:
    struct Proposal {
        PictureTones picture;
        std::vector<MaterialInView> materials;
        std::vector<std::optional<size_t>> pairs;
    };

    void offer(const Proposal& proposal);

    Document& m_document;
    std::shared_ptr<const Scene> m_scene;
    QFormLayout* m_rows;
    LatestTask m_finding;
};

/// Solves as one undo step, and says so if a colour is out of reach.
void matchTones(Document& document, const std::vector<WantedTones>& wanted, std::optional<Color> lineColor = {});

} // namespace celsmith
