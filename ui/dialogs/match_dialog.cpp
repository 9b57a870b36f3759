#include "ui/dialogs/match_dialog.h"

#include "core/look/edit/editing.h"
#include "ui/controls/theme.h"
#include "ui/controls/widgets.h"

#include <QCheckBox>
#include <QComboBox>
#include <QDialogButtonBox>
#include <QPainter>
#include <QScreen>
#include <QScrollArea>
#include <QTimer>

namespace celsmith {
namespace {

constexpr QSize chipSize(56, 18);

QIcon chipOf(Color lit, Color shade) {
    QPixmap chip(chipSize);
    chip.fill(theme::toQt(lit));
    QPainter(&chip).fillRect(chip.rect().translated(chipSize.width() / 2, 0), theme::toQt(shade));
    return chip;
}

} // namespace

void matchTones(Document& document, const std::vector<WantedTones>& wanted, std::optional<Color> lineColor) {
    int miss = 0;
    document.tryEdit(MatchDialog::tr("Match Colours"), [&](Look& look) {
        Look posed = document.posedLook();
        return solveTones(posed, document.scene(), document.camera(), wanted).transform([&](int worst) {
            miss = worst;
            takeGraph(look, posed);
            look.variants = posed.variants;
            if (lineColor) {
                setLineColor(look, *lineColor);
            }
        });
    });
    if (miss > 2) {
        emit document.refused(Error(
            MatchDialog::tr("The nearest that this texture and these lights allow is %1 steps of 255 off").arg(miss)));
    }
}

MatchDialog::MatchDialog(Document& document, QWidget* parent)
    : QDialog(parent), m_document(document), m_scene(document.scene()), m_rows(new QFormLayout(this)) {
    setWindowTitle(tr("Match the Picture"));
    setAttribute(Qt::WA_DeleteOnClose);
    QLabel* status = makeLabel(tr("Reading the picture…"), "hint");
    m_rows->addRow(status);
    setMinimumWidth(360);
    const auto find = [look = document.posedLook(), scene = m_scene, camera = document.camera()] {
        ImageCache images;
        return loadImage(look.reference).and_then([&](const auto& image) {
            return compileLook(look, scene, images).transform([&](const CompiledScene& compiled) {
                Proposal made{PictureTones(image->pixels), materialsInView(compiled, camera, 1.5)};
                made.pairs = proposePairs(made.picture, made.materials);
                return made;
            });
        });
    };
    m_finding.request(find, [this, status](const Result<Proposal>& proposal) {
        status->setText(!proposal ? proposal.error().message
                        : proposal->picture.pairs.empty()
                            ? tr("The picture has no flat tones of light and shade.")
                            : tr("Each material's commonest colour will show these two tones."));
        if (proposal && !proposal->picture.pairs.empty()) {
            offer(*proposal);
            QTimer::singleShot(0, this, &QWidget::adjustSize);
        }
    });
}

void MatchDialog::offer(const Proposal& proposal) {
    const PictureTones& picture = proposal.picture;
    auto* list = new QWidget;
    auto* materials = new QFormLayout(list);
    materials->setContentsMargins({});
    QList<QComboBox*> choices;
    for (const auto& [seen, proposed] : std::views::zip(proposal.materials, proposal.pairs)) {
        auto* choice = choices.emplace_back(new QComboBox);
        choice->setAccessibleName(seen.material);
        choice->setIconSize(chipSize);
        choice->addItem(chipOf(seen.color, seen.color), tr("Leave it as it is"));
        for (const auto [lit, shade] : picture.pairs) {
            choice->addItem(chipOf(picture.tones[lit], picture.tones[shade]),
                            picture.tones[lit].hex() + "  " + picture.tones[shade].hex());
        }
        choice->setCurrentIndex(proposed ? int(*proposed) + 1 : 0);
        materials->addRow(makeLabel(seen.material, "heading"), choice);
    }
    // A set has more materials than a screen has rows.
    auto* scroll = new QScrollArea;
    scroll->setFrameShape(QFrame::NoFrame);
    scroll->setWidgetResizable(true);
    scroll->setWidget(list);
    scroll->setMinimumHeight(std::min(list->sizeHint().height(), screen()->availableSize().height() / 3));
    m_rows->addRow(scroll);
    auto* lines = new QCheckBox(tr("Take its line colour"));
    lines->setChecked(picture.lineColor.has_value());
    lines->setEnabled(picture.lineColor.has_value());
    lines->setIcon(picture.lineColor ? chipOf(*picture.lineColor, *picture.lineColor) : QIcon());
    m_rows->addRow(lines);
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel);
    m_rows->addRow(buttons);
    connect(buttons, &QDialogButtonBox::accepted, this, &QDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    connect(this, &QDialog::accepted, this, [=, this] {
        std::vector<WantedTones> wanted;
        for (const auto& [seen, choice] : std::views::zip(proposal.materials, choices)) {
            if (choice->currentIndex() > 0) {
                const auto [lit, shade] = proposal.picture.pairs[size_t(choice->currentIndex() - 1)];
                wanted.push_back({seen.spot, proposal.picture.tones[lit], proposal.picture.tones[shade]});
            }
        }
        matchTones(m_document, wanted, lines->isChecked() ? proposal.picture.lineColor : std::nullopt);
    });
}

} // namespace celsmith
