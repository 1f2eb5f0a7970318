// Code that the plugin changes wherever it serves, for check-output to compile for any target.

__attribute__((objc_root_class))
@interface Link {
  Class isa;
}
@property (nonatomic, strong) Link* next;
@property (atomic, strong) id payload;
@end

@implementation Link
@end

__attribute__((hot)) id last_payload(Link* link) {
  @autoreleasepool {
    while (link.next) link = link.next;
  }
  return link.payload;
}
