#include "ui/panels/mask_panel.h"

#include "core/base/files.h"
#include "core/base/text.h"
#include "core/look/parts.h"
#include "ui/controls/value_widget.h"

#include <QComboBox>
#include <QFileDialog>

namespace celsmith {
namespace {

enum Mode { Pieces, UvRegions, Colors };

} // namespace

MaskPanel::MaskPanel(Document& document, Files& files)
    : m_document(document), m_files(files), m_mode(new QComboBox), m_picture(makeLabel({}, "hint")) {
    m_mode->setAccessibleName(tr("What a click picks"));
    m_mode->addItems({tr("Pieces"), tr("UV regions"), tr("Colours")});
    m_pick = makeButton(tr("Pick"), [this] {
        m_pick->isChecked() ? m_document.picker().ask(
                                  prompt(),
                                  [this](const Pick& pick) {
                                      if (pick.hit) {
                                          add(*pick.hit);
                                      }
                                  },
                                  true)
                            : m_document.picker().cancel();
    });
    m_pick->setCheckable(true);
    m_picture->setAlignment(Qt::AlignCenter);
    auto* tolerance =
        new ValueWidget({&document,
                         {"tolerance", tr("Colour tolerance"), tr("How far from a picked colour the mask still holds."),
                          PortType::Number, m_picks.tolerance},
                         [this] { return Value(m_picks.tolerance); },
                         [this](const Value& value) {
                             m_picks.tolerance = std::get<double>(value);
                             repaintMask();
                         }});
    m_saving = makeRow(
        {makeButton(tr("Save PNG…"), [this] { save(false); }), makeButton(tr("Make Glow…"), [this] { save(true); })});

    QVBoxLayout* section = addSection({}, "mask");
    section->addWidget(makeRow({m_mode, m_pick, makeIconButton("close", tr("Clear the mask"), [this] { clear(); })}));
    section->addWidget(tolerance);
    section->addWidget(m_saving);
    section->addWidget(m_picture);
    connect(&document.picker(), &Picker::changed, this, [this] {
        const bool isPicking = m_document.picker().prompt() == prompt();
        m_pick->setChecked(isPicking);
        isPicking ? repaintMask() : m_document.setPreview({});
    });
    connect(&document, &Document::sceneChanged, this, &MaskPanel::clear);
    clear();
}

void MaskPanel::clear() {
    m_picks = {.tolerance = m_picks.tolerance};
    repaintMask();
}

void MaskPanel::add(const Hit& hit) {
    const Scene& scene = *m_document.scene();
    const ModelMaterial& material = scene.materials[hit.instance->material()];
    const auto first = std::ranges::find(scene.materials, m_picks.modelMaterials.value(0), &ModelMaterial::name);
    if (m_picks.isEmpty()) {
        m_picks.modelMaterials.clear();
    } else if (first->name != material.name &&
               (!material.baseMap.image || first->baseMap.image != material.baseMap.image)) {
        emit m_document.refused(
            tr("A mask lies on one texture, and %1 does not share that of %2.").arg(material.name, first->name));
        return;
    }
    if (m_mode->currentIndex() == Colors && !material.baseMap.image) {
        emit m_document.refused(tr("%1 has no texture to pick colours in").arg(material.name));
        return;
    }
    const auto toggle = [](auto& items, const auto& item) {
        if (std::erase(items, item) == 0) {
            items.push_back(item);
        }
    };
    m_picks.modelMaterials << material.name;
    m_picks.modelMaterials.removeDuplicates();
    m_mode->currentIndex() == Colors
        ? toggle(m_picks.colors, Color::fromRgb(texelAt(material.baseMap, hit.uv).rgb()))
        : toggle(m_picks.parts,
                 partAt(scene, hit, m_mode->currentIndex() == Pieces ? PartKind::Piece : PartKind::UvRegion));
    repaintMask();
}

void MaskPanel::repaintMask() {
    m_saving->setEnabled(false);
    update();
    const int painting = ++m_paintings;
    // A label that wraps gives a picture no height.
    m_picture->setWordWrap(m_picks.isEmpty());
    if (m_picks.isEmpty()) {
        m_picture->setText(tr("Pick pieces, UV regions or colours on the model. With both parts and colours, the mask "
                              "is those colours within those parts."));
        return m_document.setPreview({});
    }
    const QString path = m_folder.filePath(QString("%1.png").arg(painting % 2));
    const auto work = [picks = m_picks, scene = m_document.scene(), path] {
        const QImage mask = paintMask(picks, *scene);
        return writeAtomically(path, encodePng(mask)).transform([&] { return QImage(mask); });
    };
    m_painting.request(work, [this, path, painting](const Result<QImage>& mask) {
        if (!mask) {
            emit m_document.refused(mask.error());
        }
        if (!mask || painting != m_paintings) {
            return;
        }
        m_mask = *mask;
        m_saving->setEnabled(true);
        m_picture->setPixmap(
            QPixmap::fromImage(m_mask.scaled(180, 180, Qt::KeepAspectRatio, Qt::SmoothTransformation)));
        emit m_document.imagesChanged();
        m_document.setPreview([scene = m_document.scene(), materials = m_picks.modelMaterials, path](Look& look) {
            for (const QString& material : materials) {
                showMask(look, addMask(look, *scene, material, path));
            }
        });
    });
}

void MaskPanel::save(bool glows) {
    // A model that is read again while the dialog is open clears the picks.
    const QStringList materials = m_picks.modelMaterials;
    const QImage mask = m_mask;
    QFileDialog dialog(this, tr("Save Mask"),
                       m_files.suggestedPath('_' + plainName(materials.first(), "material") + "_mask.png"), "*.png");
    dialog.setAcceptMode(QFileDialog::AcceptSave);
    dialog.setDefaultSuffix("png");
    if (dialog.exec() != QDialog::Accepted) {
        return;
    }
    const QString path = dialog.selectedFiles().value(0);
    const auto write = [&] { return writeAtomically(path, encodePng(mask)); };
    if (const auto written = checkSparesInputs({path}, m_document.scene()->files()).and_then(write); !written) {
        return m_files.report(tr("Cannot Save"), written.error().message);
    }
    m_document.picker().cancel();
    QString image;
    if (m_document.edit(tr("Add Mask"), [&](Look& look) {
            for (const QString& material : materials) {
                image = addMask(look, *m_document.scene(), material, path);
                if (glows) {
                    addGlow(look, image);
                }
            }
        })) {
        m_document.select(m_document.look().find(image)->material);
    }
    clear();
}

} // namespace celsmith
